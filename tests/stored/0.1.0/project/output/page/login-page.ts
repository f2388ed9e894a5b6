import { HomePage } from './home-page';
import { PageObject } from './page-object';

/**
 * Sign in (/login)
 *
 * @screen login
 */
export class LoginPage extends PageObject {
  readonly heading = this.page.getByRole('heading', { level: 1 });
  readonly userNameInput = this.page.getByRole('textbox', { name: 'User name', exact: true });
  readonly passwordInput = this.page.getByRole('textbox', { name: 'Password', exact: true });
  readonly signInButton = this.page.getByRole('button', { name: 'Sign in', exact: true });

  async goto(): Promise<void> {
    await this.page.goto('/login');
  }

  async fill(values: {
    userName?: string;
    password?: string;
  }): Promise<void> {
    if (values.userName !== undefined) await this.userNameInput.fill(values.userName);
    if (values.password !== undefined) await this.passwordInput.fill(values.password);
  }

  async signIn(): Promise<HomePage> {
    await this.signInButton.click();
    return new HomePage(this.page);
  }
}
