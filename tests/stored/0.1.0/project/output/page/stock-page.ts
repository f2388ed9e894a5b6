import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';

/**
 * Stock (/stock)
 *
 * @screen stock
 */
export class StockPage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });

  async goto(): Promise<void> {
    await this.page.goto('/stock');
  }
}
